local head, deadline = ARGV[3], ARGV[4]
if head == '' or not ends_at(head) then
  return CONFLICT
end
redis.call('ZADD', deadlines, deadline, room)
return DONE
