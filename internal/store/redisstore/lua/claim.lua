-- Claims those of the rooms that are still due, and returns them.
local deadlines = KEYS[1]
local now, lease_end = tonumber(ARGV[1]), ARGV[2]
local claimed = {}
for _, room in ipairs(split(ARGV[3])) do
  local deadline = redis.call('ZSCORE', deadlines, room)
  if deadline and tonumber(deadline) <= now then
    redis.call('ZADD', deadlines, lease_end, room)
    claimed[#claimed + 1] = room
  end
end
return claimed
