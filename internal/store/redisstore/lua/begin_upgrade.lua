-- Raises the format by one, and marks the upgrade as under way. While nodes hold leases it refuses,
-- and returns their last heartbeats instead, unless those are the ones in `silent`.
local format, upgrading, seen, format_1_leases = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local to, term, silent = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
if tonumber(redis.call('GET', format)) >= to then
  return '' -- Another node was first.
end

local now, nodes, beats = clock(), redis.call('HGETALL', seen), {}
for i = 1, #nodes, 2 do
  if now - nodes[i + 1] <= term then
    beats[#beats + 1] = nodes[i + 1]
  end
end
table.sort(beats)
if #beats > 0 and pack(beats) ~= silent then
  return pack(beats)
end

-- Deleting comes first: a Redis that is full refuses a script only until it has written.
redis.call('DEL', format_1_leases)
-- A node of format 1 that was cut off never reads the format again. Its heartbeats need a hash here.
redis.call('SET', format_1_leases, 'closed to format 1')
redis.call('SET', format, to)
redis.call('SET', upgrading, to)
return ''
