-- Adds an entry to each of several logs of one partition. KEYS are its deadlines and then the logs.
-- Each log has five arguments. The answer has a digit for each: an entry that does not simply
-- follow on is left for append.lua.
local answer = {}
for i = 2, #KEYS do
  local room, channel, after, entry, deadline = unpack(ARGV, 5 * i - 9, 5 * i - 5)
  local last = redis.pcall('LINDEX', KEYS[i], -1)
  if type(last) == 'string' and begins_with(last, after) then
    redis.call('RPUSH', KEYS[i], entry)
    redis.call('ZADD', KEYS[1], deadline, room)
    redis.call('PUBLISH', channel, 'A' .. entry .. after)
    answer[i - 1] = '1'
  else
    answer[i - 1] = '0'
  end
end
return table.concat(answer)
