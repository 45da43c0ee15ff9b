local listing, game_changes, notices, new_game = ARGV[7], ARGV[8], ARGV[9], ARGV[10]
local added, answer = append(new_game ~= '' and redis.call('HEXISTS', games, new_game) == 1 and GAME_EXISTS)
if added then
  put_listing(listing)
  change_games(game_changes)
  announce(notices)
end
return answer
