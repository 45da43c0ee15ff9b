local line, kept = ARGV[3], tonumber(ARGV[4])
if redis.call('EXISTS', log) == 0 then
  return NOT_FOUND
end
local player, id = unpack(split(line))
local identity = pack({ player, id })
for _, said in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  if begins_with(said, identity) then
    return DONE
  end
end
redis.call('RPUSH', chat, line)
redis.call('LTRIM', chat, -kept, -1)
redis.call('PUBLISH', channel, 'C')
return DONE
