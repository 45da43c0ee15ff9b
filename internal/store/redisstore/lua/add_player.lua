local players, tokens, terms, bots = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, packed, terms_of_each, bot = ARGV[1], ARGV[2], split(ARGV[3]), ARGV[4]
local BEFORE_TOKENS = 4
if redis.call('HSETNX', players, id, packed) == 1 then
  if bot ~= '' then
    redis.call('HSET', bots, id, bot)
  end
  local player = split(packed)
  for i, its_terms in ipairs(terms_of_each) do
    redis.call('HSET', tokens, player[BEFORE_TOKENS + i], id)
    redis.call('HSET', terms, player[BEFORE_TOKENS + i], its_terms)
  end
end
return DONE
