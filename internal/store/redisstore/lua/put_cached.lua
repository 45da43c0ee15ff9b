local cache, order = KEYS[1], KEYS[2]
local key, value, kept = ARGV[1], ARGV[2], tonumber(ARGV[3])
if redis.call('HSET', cache, key, value) == 1 and redis.call('RPUSH', order, key) > kept then
  redis.call('HDEL', cache, redis.call('LPOP', order))
end
return DONE
