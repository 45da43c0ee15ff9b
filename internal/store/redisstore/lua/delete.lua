local visited = KEYS[8]
local after, game_changes = ARGV[3], ARGV[4]
if not ends_at(after) then
  return CONFLICT
end
each_node(function(node) redis.call('ZREM', visited, field(node) .. room) end)
redis.call('DEL', log, presence, chat)
redis.call('ZREM', deadlines, room)
drop_listing()
change_games(game_changes)
redis.call('PUBLISH', channel, 'D')
return DONE
