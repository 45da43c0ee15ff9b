package textbook

import "github.com/chessroom/chessroom/chess"

// View is the part of a search to record: the node at the end of Path, and Levels of its children.
type View struct {
	Path   []chess.Move
	Levels int
}

// Node is what a search did in one position.
type Node struct {
	Move        chess.Move // that leads here; NoMove at the root
	Nodes       int64      // visited from here down, this one included; 0 if it was cut
	Alpha, Beta Value      // on arrival
	// Value is only a bound if there are Branches and it is not between Alpha and Beta.
	Value    Value
	Ending   chess.Ending
	Choice   chess.Move // that gave Value
	Best     bool       // the parent's Choice
	Branches int        // moves to search; 0 at a leaf
	Skipped  int        // of them, cut without a look
	Children []*Node    // in the order tried
}

// addChildren gives a recorded node those of its children that are in view.
func (v View) addChildren(node *Node, level int, moves []chess.Move) {
	for _, m := range moves {
		if level < len(v.Path) && m == v.Path[level] || level >= len(v.Path) && level < len(v.Path)+v.Levels {
			node.Children = append(node.Children, &Node{Move: m})
		}
	}
}

// child returns nil if the child, or n itself, is not recorded.
func (n *Node) child(m chess.Move) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Move == m {
				return child
			}
		}
	}
	return nil
}

func (n *Node) at(path []chess.Move) *Node {
	for _, m := range path {
		n = n.child(m)
	}
	return n
}
