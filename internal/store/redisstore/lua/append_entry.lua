-- An entry that changes neither a listing nor a game, as a move does.
local _, answer = append()
return answer
