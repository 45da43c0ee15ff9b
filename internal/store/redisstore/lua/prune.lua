-- Drops up to limit games that ended before a stamp, and counts them.
local before, limit = ARGV[1], ARGV[2]
local members = redis.call('ZRANGEBYLEX', ended_games, '-', '(' .. before, 'LIMIT', 0, limit)
for _, member in ipairs(members) do
  drop_game(string.sub(member, #before + 1))
  redis.call('ZREM', ended_games, member) -- A damaged game does not say where it is indexed.
end
return #members
