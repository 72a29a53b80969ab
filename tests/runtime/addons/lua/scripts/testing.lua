-- What the scripts have in common, as globals.
world, parts, values = host.open("world"), host.open("parts"), host.open("ref_values")
Node = world.Node
LONG = "a text that is much too long to be stored inside its object"

-- Enough collections for finalizers to free what other finalizers let go of.
function settle()
  for _ = 1, 8 do collectgarbage() end
end

function same(actual, expected)
  if actual ~= expected or math.type(actual) ~= math.type(expected) then
    error(("expected %s, got %s"):format(expected, actual), 2)
  end
end

function contains(text, part)
  if not tostring(text):find(part, 1, true) then
    error(("expected '%s' in '%s'"):format(part, text), 2)
  end
end

function refused(part, f, ...)
  local ok, message = pcall(f, ...)
  if ok or not message:find(part, 1, true) then
    error(("expected an error with '%s', got %s"):format(part, ok and "none" or message), 2)
  end
end

-- The assignment fails, and C sees no change in `object`.
function refuses(object, key, value, part)
  local before = host.printed(object)
  local ok, message = pcall(function() object[key] = value end)
  if ok or not message:find(part, 1, true) or host.printed(object) ~= before then
    error(("%s = %s gave %s"):format(key, value, ok and "no error" or message), 2)
  end
end

-- What pairs gives, as "key=item key=item". A node is its name.
function listed(container)
  local function shown(value) return Node.cast(value) and value.name or tostring(value) end
  local words = {}
  for key, item in pairs(container) do words[#words + 1] = shown(key) .. "=" .. shown(item) end
  return table.concat(words, " ")
end

-- A test also fails if it leaves a node alive, or a warning that it did not ask for.
function test(name, body)
  host.warnings()
  local before = host.living()
  print(name)
  body()
  settle()
  same(host.warnings(), "")
  same(host.living(), before)
end
