local players, tokens = KEYS[1], KEYS[2]
local id, packed = ARGV[1], ARGV[2]
if redis.call('HSETNX', players, id, packed) == 1 then
  local player = split(packed)
  for i = 5, #player do
    redis.call('HSET', tokens, player[i], id)
  end
end
return DONE
