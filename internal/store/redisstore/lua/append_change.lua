local listing, game_changes = ARGV[7], ARGV[8]
local added, answer = append()
if added then
  put_listing(listing)
  change_games(game_changes)
end
return answer
