local entries, deadline, listing, game_changes, since = ARGV[3], ARGV[4], ARGV[5], ARGV[6], split(ARGV[7])
redis.call('ZADD', deadlines, deadline, room)
redis.call('DEL', log) -- in case this call is a repeat
for _, entry in ipairs(split(entries)) do
  redis.call('RPUSH', log, entry)
end
for i = 1, #since, 2 do
  redis.call('HSET', presence, 's' .. since[i], since[i + 1])
end
put_listing(listing)
change_games(game_changes)
return DONE
