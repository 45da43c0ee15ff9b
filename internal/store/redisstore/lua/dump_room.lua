-- Returns five lists, all of one moment: entries, deadline and listing, presence, game ids, games.
local ids, records = {}, {}
local prefix = field(room)
for i, member in ipairs(redis.call('ZRANGEBYLEX', room_games, '[' .. prefix, '(' .. prefix .. '\255')) do
  ids[i] = string.sub(member, #prefix + 1)
  records[i] = redis.call('HGET', games, ids[i])
end
return {
  redis.call('LRANGE', log, 0, -1),
  { redis.call('ZSCORE', deadlines, room) or '', redis.call('HGET', listings, room) or '' },
  redis.call('HGETALL', presence),
  ids,
  records,
}
