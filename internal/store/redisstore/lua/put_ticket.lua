local ticket, value, ttl = KEYS[1], ARGV[1], ARGV[2]
return redis.call('SET', ticket, value, 'NX', 'PX', ttl) and value or redis.call('GET', ticket)
