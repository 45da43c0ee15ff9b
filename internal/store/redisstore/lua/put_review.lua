local id, review = ARGV[1], ARGV[2]
if not begins_with(redis.call('HGET', games, id) or '', field('e')) then
  return NOT_FOUND
end
redis.call('HSET', reviews, id, review)
return DONE
