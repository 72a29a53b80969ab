-- Lists, arrays, sets and maps.
require "testing"

test("a list has the C verbs, from 1", function()
  local list = Node.create("a").numbers
  list:reserve(100); list:append(10); list:append(30); list:insert(2, 20); list:insert(4, 40)
  list:set(1, 5)
  same(listed(list), "1=5 2=20 3=30 4=40")
  same(list:count(), 4); same(list:at(2), 20); same(list:index_of(30), 3); same(list:index_of(1), nil)
  same(list:remove(20), true); same(list:remove(20), false)
  list:remove_at(1)
  same(listed(list), "1=30 2=40")
  for _, index in ipairs{0, -1, 4, math.maxinteger, math.mininteger, (1 << 32) + 1} do
    same(list[index], nil)
    refused("out of range", list.set, list, index, 1)
    refused("out of range", list.insert, list, index, 1)
    refused("out of range", list.remove_at, list, index)
  end
  refused("an integer index", list.at, list, 1.5); refused("out of range", list.reserve, list, -1)
  refused("does not fit", list.append, list, 1 << 40)
  refused("a container with this method", list.append, Node.create("b").tags, "x")
  same(listed(list), "1=30 2=40")
  list:clear()
  same(#list, 0)
end)

test("a list works with the table library", function()
  local list = Node.create("a").words
  list[#list + 1] = "b"
  table.insert(list, 1, LONG); table.insert(list, "a"); table.sort(list)
  same(table.concat(list, ","), "a," .. LONG .. ",b")
  same(table.remove(list, 2), LONG); same(select("#", table.unpack(list)), 2)
  refused("string expected, got nil", function() list[1] = nil end)
end)

test("sort is stable, and an error in it changes nothing", function()
  local node = Node.create("a")
  node.words = {"bb", "c", "aa", "a"}
  node.words:sort(function(a, b) return #a < #b end)
  same(table.concat(node.words, " "), "c a bb aa")
  node.words:sort(function(a, b) return #b - #a end)
  same(table.concat(node.words, " "), "bb aa c a")
  refused("no order", node.words.sort, node.words, function() error("no order") end)
  same(table.concat(node.words, " "), "bb aa c a")
  node.words:sort()
  same(table.concat(node.words, " "), "a aa bb c")
  node.points = {{x = 3, y = 0}, {x = 1, y = 1}, {x = 2, y = 2}}
  node.points:sort(function(a, b) return a.x < b.x end)
  same(node.points[1].y, 1.0); same(node.points[3].x, 3.0)
end)

test("a sort is refused if its function changes the list", function()
  for _, change in ipairs{"append", "remove", "remove_at"} do
    local node, changed = Node.create("a"), nil
    node.numbers = {3, 1, 2}
    refused("changed while it was being sorted", node.numbers.sort, node.numbers, function(a, b)
      if not changed then node.numbers[change](node.numbers, 1); changed = listed(node.numbers) end
      return a < b
    end)
    same(listed(node.numbers), changed)
  end
end)

test("assigning replaces all the items or none", function()
  local node, b, c = Node.create("a"), Node.create("b"), Node.create("c")
  node.children = {b, c}
  node.children = node.children
  node.friends, node.seen = node.children, node.children
  same(listed(node.friends), "b=true c=true"); same(listed(node.seen), "1=b 2=c")
  same(host.count(b), 3)
  refuses(node, "children", {c, 1}, "Node expected, got number")
  refuses(node, "children", {c, x = c}, "not a sequence")
  refuses(node, "children", {c, nil, c}, "not a sequence")
  refuses(node, "children", nil, "list<Node> expected")
  refuses(node, "scores", node.numbers, "expected, got list")
  refuses(node, "scores", {a = 1, [2] = 2}, "string expected")
  node.scores = {a = 1}
  b.scores = node.scores
  same(listed(b.scores), "a=1")
  node.children, node.friends = {}, {}
  same(host.count(b), 1)
end)

test("an array keeps its length", function()
  local node = Node.create("a")
  node.corners[2] = {x = 1, y = 2}
  node.corners[1].x = 7
  same(#node.corners, 2); same(node.corners:at(1).x, 7.0); same(node.corners[3], nil)
  refused("out of range", function() node.corners[3] = {x = 0, y = 0} end)
  refuses(node, "corners", {{x = 0, y = 0}}, "2 items expected")
  node.corners = {node.corners[2], node.corners[1]}
  same(node.corners[1].x, 1.0); same(node.corners[2].x, 7.0); same(node.corners.append, nil)
end)

test("a map keeps its order, and a verb hides a key", function()
  local node = Node.create("a")
  local scores = node.scores
  scores.z = 1; scores:put("count", 2); scores[LONG] = 3; scores.z = 4
  same(listed(scores), "z=4 count=2 " .. LONG .. "=3")
  same(scores:count(), 3); same(scores:get("count"), 2); same(scores.absent, nil)
  same(scores:has("z"), true); same(scores:remove("z"), true); same(scores:remove("z"), false)
  scores[LONG] = nil
  same(#scores, 1)
  node.by_op.less = Node.create("b")
  same(listed(node.by_op), "-=b")
  node.places[-5] = {x = 1, y = 2}
  local place = node.places[-5]
  for i = 1, 100 do node.places[i] = place end -- which moves the items
  place.x = 9
  same(node.places[-5].x, 9.0); same(node.places[100].x, 1.0)
  node.places[-5] = nil
  same(place.x, 9.0)
  refused("does not fit", function() node.places[1 << 40] = {x = 1, y = 1} end)
end)

test("a set", function()
  local node, b = Node.create("a"), Node.create("b")
  node.tags:add("x"); node.tags:add("x"); node.tags.y = true; node.friends[b] = true
  same(listed(node.tags), "x=true y=true"); same(node.friends:has(b), true); same(node.tags.z, nil)
  node.tags.x = nil
  same(node.friends:remove(b), true); same(listed(node.tags), "y=true"); same(host.count(b), 1)
  assert(node.tags == node.tags and node.tags ~= b.tags)
end)

test("a walk survives edits", function()
  local node, seen = Node.create("a"), 0
  for i = 1, 50 do node.scores["k" .. i] = i; node.children:append(Node.create("c")) end
  for key in pairs(node.scores) do
    node.scores[key] = nil
    seen = seen + 1
  end
  same(seen, 50); same(#node.scores, 0)
  for index, child in ipairs(node.children) do
    node.children:clear()
    settle()
    same(index, 1); same(child.name, "c")
  end
end)

test("a walk of weak references gives nil for the dead", function()
  local node, b = Node.create("a"), Node.create("b")
  node.seen = {Node.create("gone"), b}
  settle()
  same(listed(node.seen), "1=nil 2=b")
end)
