local id, packed, review = ARGV[1], ARGV[2], ARGV[3]
change_games(pack({ id, packed }))
if review then
  redis.call('HSET', reviews, id, review)
end
return DONE
