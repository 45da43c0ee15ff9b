-- Claims those of the rooms or documents that are still due, and returns them.
local deadlines = KEYS[1]
local now, lease_end = tonumber(ARGV[1]), ARGV[2]
local claimed = {}
for _, member in ipairs(split(ARGV[3])) do
  local deadline = redis.call('ZSCORE', deadlines, member)
  if deadline and tonumber(deadline) <= now then
    redis.call('ZADD', deadlines, lease_end, member)
    claimed[#claimed + 1] = member
  end
end
return claimed
