-- Makes a write that reaches the replicas, but not the append-only file.
local function write_fleeting(...)
  redis.set_repl(redis.REPL_REPLICA)
  redis.call(...)
  redis.set_repl(redis.REPL_ALL)
end
