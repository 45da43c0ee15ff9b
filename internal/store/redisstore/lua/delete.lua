local visited = KEYS[8]
local after, game_changes, notices = ARGV[3], ARGV[4], ARGV[5]
if not ends_at(after) then
  return CONFLICT
end
each_node(function(node) redis.call('ZREM', visited, field(node) .. room) end)
redis.call('DEL', log, presence, chat)
redis.call('ZREM', deadlines, room)
drop_listing()
change_games(game_changes)
redis.call('PUBLISH', channel, 'D')
announce(notices)
return DONE
