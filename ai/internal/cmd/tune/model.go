package main

import "github.com/chessroom/chessroom/ai/internal/eval"

// pair is a middlegame and an endgame number.
type pair struct{ middle, end float64 }

// model is the evaluation's weights as real numbers, or a gradient over them.
type model [eval.Count]pair

func modelOf(weights [eval.Count]eval.Score) *model {
	var m model
	for i, w := range weights {
		m[i] = pair{float64(w.Middle()), float64(w.End())}
	}
	return &m
}

func (m *model) sum(counts []count) (total pair) {
	for _, c := range counts {
		total.middle += m[c.weight].middle * float64(c.n)
		total.end += m[c.weight].end * float64(c.n)
	}
	return total
}

func (m *model) add(counts []count, each pair) {
	for _, c := range counts {
		m[c.weight].middle += each.middle * float64(c.n)
		m[c.weight].end += each.end * float64(c.n)
	}
}

// evaluation is the steps of evaluating a sample, which the gradient retraces.
type evaluation struct {
	danger [2]pair
	lead   pair
	scale  int
	value  float64 // For White, in centipawns.
}

var signs = [2]float64{1, -1}

// evaluate computes what eval.Evaluator does, without rounding.
func (m *model) evaluate(s *sample) (e evaluation) {
	e.lead = m.sum(s.lead)
	for side, sign := range signs {
		d := m.sum(s.danger[side])
		d = pair{max(0, d.middle), max(0, d.end)}
		e.danger[side] = d
		e.lead.middle += sign * d.middle * d.middle / eval.MiddleDangerDivisor
		e.lead.end += sign * d.end / eval.EndDangerDivisor
	}
	middle, end := e.lead.middle*s.middle, e.lead.end*(1-s.middle)
	if e.scale = s.scales[0]; middle+end < 0 {
		e.scale = s.scales[1]
	}
	e.value = (middle*m[e.scale].middle + end*m[e.scale].end) / eval.FullScale
	return e
}

// loss returns the mean squared error of the predicted scores.
func (m *model) loss(samples []sample) (total float64) {
	for i := range samples {
		miss := expectedScore(m.evaluate(&samples[i]).value) - samples[i].target
		total += miss * miss
	}
	return total / float64(len(samples))
}

// addGradient adds the derivative of one sample's squared error by each weight.
func (m *model) addGradient(gradient *model, s *sample) {
	e := m.evaluate(s)
	predicted := expectedScore(e.value)
	slope := 2 * (predicted - s.target) * predicted * (1 - predicted) / centipawnsPerLogit / eval.FullScale
	middle, end := slope*s.middle, slope*(1-s.middle)
	gradient[e.scale].end += end * e.lead.end
	gradient[e.scale].middle += middle * e.lead.middle

	byLead := pair{middle * m[e.scale].middle, end * m[e.scale].end}
	gradient.add(s.lead, byLead)
	for side, sign := range signs {
		byDanger := pair{middle: sign * byLead.middle * 2 * e.danger[side].middle / eval.MiddleDangerDivisor}
		if e.danger[side].end > 0 {
			byDanger.end = sign * byLead.end / eval.EndDangerDivisor
		}
		gradient.add(s.danger[side], byDanger)
	}
}
