-- Returns the time, the last heartbeat, then the outages.
local last_beat, outages = KEYS[1], KEYS[2]
return { tostring(clock()), redis.call('GET', last_beat) or '', unpack(redis.call('LRANGE', outages, 0, -1)) }
