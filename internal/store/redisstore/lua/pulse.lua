-- Notes that a node is serving. Returns the time, then the outages up to it.
local last_beat, outages, restoring, format = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local gap, kept, own_format = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
if redis.call('EXISTS', restoring) == 1 then
  return redis.error_reply('RESTORING a backup is being restored')
end
if (tonumber(redis.call('GET', format)) or 0) > own_format then
  return redis.error_reply('UPGRADED a newer version of Chessroom has upgraded the store')
end
local now, last = tostring(clock()), redis.call('GET', last_beat)
local ends_outage = last and now - last > gap
local write = (ARGV[4] == '1' or ends_outage) and redis.call or write_fleeting
write('SET', last_beat, now)
if ends_outage then
  redis.call('RPUSH', outages, pack({ last, now }))
  redis.call('LTRIM', outages, -kept, -1)
end
return { now, unpack(redis.call('LRANGE', outages, 0, -1)) }
