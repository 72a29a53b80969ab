-- Fails each allocation of each operation in turn, in Lua's heap and in the runtime's.
require "testing"

local function scene()
  local node = Node.create(LONG)
  node.children, node.words, node.scores = {node:spawn("child")}, {"b", LONG}, {[LONG] = 1}
  node.id = world.Id.create_number(1)
  node.met:connect(function() end)
  node.namer, node.maker = function() return LONG .. 1 end, function() return Node.create("m") end
  return node
end

-- Each changes the node in at most one step.
local operations = {
  create = function(node) world.Pair.create(node, parts.Gear.create(), function() end) end,
  clone = function(node) assert(node:clone():equal(node)) end,
  clone_own = function(node) node.children[1].own = {node}; node:clone() end,
  cycle = function()
    Node.create("a").hit:connect(print)
    for _ = 1, 3 do collectgarbage() end
  end,
  string = function(node) node.note = LONG end,
  union = function(node) node.id.text = LONG end,
  weak = function(node) node.parent = node end,
  append = function(node) node.friends:add(Node.create("new")) end,
  put = function(node) node.places[1] = {x = 1, y = 2} end,
  refill = function(node) node.children = {Node.create("a"), Node.create("b")} end,
  refill_map = function(node) node.scores = {a = 1, [LONG .. 2] = 2} end,
  callbacks = function(node) node.handlers = {print, function() end} end,
  sort = function(node) node.words:sort() end,
  reserve = function(node) node.numbers:reserve(100) end,
  bytes = function() world.Filter.create(function() return LONG end)(LONG, LONG) end,
  walk = function(node) for _, value in pairs(node) do pcall(listed, value) end end,
  own = function(node) node.own = {} end,
  connect = function(node) node.hit:connect(node, function() end) end,
  methods = function(node) node:spawn(node:greet("a", "+") or "b"); node:moved(node.position) end,
  answers = function(node) node:strike(function() end, 1); node:consult() end,
  open = function() host.open("parts") end,
}

-- Lua collects and tries again after one failure, so it takes two to make an error.
for _, way in ipairs{{"lua", 1}, {"lua", 2}, {"lua", 1 << 40}, {"objects", 1}, {"objects", 1 << 40}} do
  for name, operation in pairs(operations) do
    test(("%s, %s failing %d"):format(name, way[1], way[2]), function()
      for successes = 0, math.huge do
        local node = scene()
        local before = host.printed(node)
        collectgarbage() -- so that the operation makes its own handles
        local failed, ok, message = host.starve(way[1], successes, way[2], function() operation(node) end)
        if not ok then
          assert(failed, message); contains(message, "not enough memory")
          same(host.printed(node), before); same(node.own, nil)
          operation(node)
        end
        if not failed then break end
      end
      host.warnings()
    end)
  end
end
