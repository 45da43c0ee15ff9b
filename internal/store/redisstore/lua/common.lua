-- Every script begins with this file. fields.go describes the encoding.

local function field(text)
  return #text .. ':' .. text
end

local function pack(texts)
  local packed = {}
  for i, text in ipairs(texts) do
    packed[i] = field(text)
  end
  return table.concat(packed)
end

local function split(packed)
  local texts, at = {}, 1
  while at <= #packed do
    local colon = string.find(packed, ':', at, true)
    local last = colon + tonumber(string.sub(packed, at, colon - 1))
    texts[#texts + 1] = string.sub(packed, colon + 1, last)
    at = last + 1
  end
  return texts
end

local function begins_with(text, prefix)
  return string.sub(text, 1, #prefix) == prefix
end

-- In milliseconds, because Lua's numbers would round microseconds when they become text.
local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- What a script that may refuse returns. It refuses before it writes: Redis undoes nothing.
local DONE, CONFLICT, NOT_FOUND = 0, 1, 2
