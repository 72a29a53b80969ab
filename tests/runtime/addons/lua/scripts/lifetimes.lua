-- Handles, a script's own fields, finalizers, and what is left as the state closes.
require "testing"

local function on_collection(f) setmetatable({}, {__gc = f}) end

test("an object has one handle, which holds one reference", function()
  local root = Node.create("root")
  root.next = Node.create("a")
  local by_handle = {[root.next] = true}
  settle()
  same(by_handle[root.next], true); same(host.count(root.next), 2)
  root.parent, root.next = root.next, nil
  settle()
  same(root.parent.name, "a")
  by_handle = nil
  settle()
  same(root.parent, nil)
end)

test("own fields last as long as the object", function()
  local root, weak = Node.create("root"), setmetatable({}, {__mode = "v"})
  root.next = Node.create("a")
  root.next.own, root.next[1] = {}, "first"
  weak[1] = root.next.own
  settle()
  assert(weak[1]); same(root.next.own, weak[1]); same(root.next[1], "first")
  root.next = nil
  settle()
  same(weak[1], nil); same(Node.create("b").own, nil)
end)

test("a clone copies the own fields of all its parts, and a copy those of one object", function()
  local prefab, outside, class = Node.create("prefab"), Node.create("outside"), {}
  prefab.children = {Node.create("a"), Node.create("b")}
  prefab.gold, prefab.children[2].owner = 5, prefab
  prefab.bag = setmetatable({outside, [prefab.children[1]] = "key"}, class)
  prefab.bag.itself, prefab.same_bag = prefab.bag, prefab.bag
  local clone = prefab:clone()
  clone.gold = clone.gold + 1
  same(clone.gold, 6); same(prefab.gold, 5); same(clone.children[2].owner, clone)
  assert(clone.bag ~= prefab.bag); same(clone.bag.itself, clone.bag); same(clone.same_bag, clone.bag)
  same(clone.bag[1], outside); same(clone.bag[clone.children[1]], "key")
  same(getmetatable(clone.bag), class); same(clone.children[1].owner, nil)
  local copy = prefab:copy()
  copy.children:remove_at(1)
  same(copy.bag, prefab.bag); same(copy.children[1], prefab.children[2]); same(#prefab.children, 2)
end)

test("a finalizer gets an error or the object, never a dead one", function()
  local root, outcomes = Node.create("root"), {}
  root.next = Node.create("held")
  do
    local early
    on_collection(function() outcomes.early = select(2, pcall(function() return early.name end)) end)
    early = Node.create("finalized first")
    local late = root.next
    on_collection(function() outcomes.late = late.name .. tostring(late == root.next) end)
  end
  settle()
  contains(outcomes.early, "finalized"); same(outcomes.late, "heldtrue")
  same(host.count(root.next), 2)
end)

test("a destroy hook may call the script", function()
  local root, heard = Node.create("root"), 0
  for _ = 1, 10 do
    local child = root:spawn("child")
    child.on_death = world.OnHit.create_bound(function(self)
      heard = heard + 1
      self.children:clear()
    end, root)
    root.children:append(child)
  end
  settle()
  root.children:remove_at(1)
  same(heard, 10)
end)

test("states do not see each other's fields", function()
  local node, successes = Node.create("a"), 0
  while not host.new_state(node, successes) do successes = successes + 1 end
  assert(successes > 100); same(node.own, nil); same(host.count(node), 1)
end)

test("a long chain is built, cloned and dropped", function()
  local head = Node.create("last")
  for _ = 1, 5000 do
    local node = Node.create("link")
    node.next, head = head, node
  end
  assert(head:clone():equal(head))
end)

-- The host checks that all of the rest is freed.

local looped, shared, held = Node.create("looped"), Node.create("shared"), Node.create("held")
looped.myself = looped
looped.hit:connect(function() return looped end)
looped.on_death = function() return Node.create("too late") end
assert(host.share(shared))
shared.own = 1
held.own, held.namer = {held}, function() return held.name end
held.hit:connect(held, function(self) self.children:append(self:spawn("child")) end)
host.kept():append(held); host.kept():append(held:clone())
suspended = coroutine.wrap(function() for _ in pairs(held) do coroutine.yield() end end)
suspended()
at_close = setmetatable({}, {__gc = function()
  local last = Node.create("made as the state closes")
  last.own, last.on_death = last, function() return last end
  host.kept():append(last)
end})
