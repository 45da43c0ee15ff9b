local last_beat, outages, restoring = KEYS[1], KEYS[2], KEYS[3]
redis.call('DEL', last_beat, outages, restoring)
if ARGV[1] ~= '' then
  redis.call('SET', last_beat, ARGV[1])
end
for _, outage in ipairs(split(ARGV[2])) do
  redis.call('RPUSH', outages, outage)
end
return DONE
