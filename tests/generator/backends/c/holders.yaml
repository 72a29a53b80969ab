# Every way to refer to an object, under every clone policy. The tests make the subclass.
imports: [probe.yaml]

types:
  Holder:
    fields:
      one: optional<Ref>
      list: list<Ref>
      holes: list<optional<Ref>>
      map: map<int, Ref>
      map_holes: map<string, optional<Ref>>
      set: set<Ref>
      shared_one: {type: optional<Ref>, clone: share}
      shared_list: {type: list<Ref>, clone: share}
      shared_map: {type: "map<int, Ref>", clone: share}
      shared_set: {type: set<Ref>, clone: share}
      reset_one: {type: optional<Ref>, clone: reset}
      reset_list: {type: list<Ref>, clone: reset}
      reset_map: {type: "map<int, Ref>", clone: reset}
      reset_set: {type: set<Ref>, clone: reset}
      ignored_one: {type: optional<Ref>, compare: false}
      ignored_list: {type: list<Ref>, compare: false}
      ignored_map: {type: "map<int, Ref>", compare: false}
      ignored_set: {type: set<Ref>, compare: false}
      weak_one: weak<Ref>
      weak_list: list<weak<Ref>>
      weak_map: map<int, weak<Ref>>
      detached_one: {type: weak<Ref>, clone: detach}
      detached_list: {type: list<weak<Ref>>, clone: detach}
      detached_map: {type: "map<int, weak<Ref>>", clone: detach}
      weak_shared_one: {type: weak<Ref>, clone: share}
      weak_shared_list: {type: list<weak<Ref>>, clone: share}
      weak_shared_map: {type: "map<int, weak<Ref>>", clone: share}
      weak_reset_one: {type: weak<Ref>, clone: reset}
      weak_reset_list: {type: list<weak<Ref>>, clone: reset}
      weak_reset_map: {type: "map<int, weak<Ref>>", clone: reset}
  SubHolder: {extends: Holder, fields: {before: optional<Ref>}}
  Box: Ref
  SharedBox: {wraps: {type: Ref, clone: share}}
  Singleton: {clonable: false, fields: {inner: optional<Ref>}}
  SubSingleton: {extends: Singleton}
