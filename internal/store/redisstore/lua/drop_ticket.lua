local ticket, value = KEYS[1], ARGV[1]
if redis.call('GET', ticket) == value then
  redis.call('DEL', ticket)
end
return DONE
