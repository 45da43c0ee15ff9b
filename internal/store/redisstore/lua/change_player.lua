local players, tokens = KEYS[1], KEYS[2]
local id, channel, change, value = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local NAME, BLOCKED, ERASED, FIRST_TOKEN = 1, 3, 4, 5
local player = split(redis.call('HGET', players, id) or '')
if player[ERASED] ~= '0' then
  return NOT_FOUND
end

if change == 'add token' then
  if redis.call('HSET', tokens, value, id) == 1 then
    redis.call('HSET', players, id, pack(player) .. field(value))
  end
  return DONE
elseif change == 'rename' then
  player[NAME] = value
elseif change == 'block' then
  player[BLOCKED] = value
elseif change == 'erase' then
  player[NAME], player[ERASED] = '', '1'
  while #player >= FIRST_TOKEN do
    redis.call('HDEL', tokens, table.remove(player))
  end
end
redis.call('HSET', players, id, pack(player))
redis.call('PUBLISH', channel, 'P' .. id)
return DONE
