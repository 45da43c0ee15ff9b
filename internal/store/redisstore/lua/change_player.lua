local players, tokens, terms, bots = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, channel, change, value = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local NAME, BLOCKED, ERASED, FIRST_TOKEN = 1, 3, 4, 5
local MADE, ENDS = 1, 2
local player = split(redis.call('HGET', players, id) or '')
if player[ERASED] ~= '0' then
  return NOT_FOUND
end

-- Returns whether any token was dropped.
local function keep_tokens(wanted)
  local before = #player
  for i = #player, FIRST_TOKEN, -1 do
    if not wanted(player[i]) then
      redis.call('HDEL', tokens, player[i])
      redis.call('HDEL', terms, table.remove(player, i))
    end
  end
  return #player < before
end

-- Returns, as a set, the newest tokens that have not ended. One without terms is the oldest.
local function newest(count, now)
  local live, set = {}, {}
  for i = FIRST_TOKEN, #player do
    local its = split(redis.call('HGET', terms, player[i]) or '')
    if (tonumber(its[ENDS] or '') or math.huge) > now then
      live[#live + 1] = {hash = player[i], made = tonumber(its[MADE] or '') or 0, place = i}
    end
  end
  table.sort(live, function(a, b) return a.made > b.made or a.made == b.made and a.place > b.place end)
  for i = 1, math.min(count, #live) do
    set[live[i].hash] = true
  end
  return set
end

local news = true
if change == 'add token' then
  local its_terms, max_tokens, voucher = ARGV[5], tonumber(ARGV[6]), ARGV[7]
  if voucher ~= '' and redis.call('HGET', tokens, voucher) ~= id then
    return NOT_FOUND
  end
  if redis.call('HSET', tokens, value, id) == 0 then
    return DONE
  end
  redis.call('HSET', terms, value, its_terms)
  local kept = newest(max_tokens - 1, tonumber(split(its_terms)[MADE]) or 0)
  news = keep_tokens(function(hash) return kept[hash] end)
  player[#player + 1] = value
elseif change == 'revoke' then
  news = keep_tokens(function(hash) return hash ~= value end)
elseif change == 'revoke others' then
  news = keep_tokens(function(hash) return hash == value end)
elseif change == 'rename' then
  player[NAME] = value
elseif change == 'block' then
  player[BLOCKED] = value
elseif change == 'upgrade' then
  redis.call('HSETNX', bots, id, value)
elseif change == 'erase' then
  redis.call('HDEL', bots, id)
  player[NAME], player[ERASED] = '', '1'
  keep_tokens(function() return false end)
end
redis.call('HSET', players, id, pack(player))
if news then
  redis.call('PUBLISH', channel, 'P' .. id)
end
return DONE
