doc: Every shape of field under every clone policy. graph_model.py reads its rules from this file.

types:
  Sealed: {clonable: false}
  Amount: {immutable: true, wraps: int32}
  Vertex:
    fields:
      number: {type: int32, default: 0}
      text: {type: string, default: ""}
      numbers: list<int32>
      texts: list<string>
      number_set: set<int32>
      text_set: set<string>
      text_map: map<int32, string>
      reset_texts: {type: list<string>, clone: reset}

      deep_one: optional<Ref>
      shared_one: {type: optional<Ref>, clone: share}
      reset_one: {type: optional<Ref>, clone: reset}
      ignored_one: {type: optional<Ref>, compare: false}
      weak_one: weak<Ref>
      detached_one: {type: weak<Ref>, clone: detach}
      shared_weak_one: {type: weak<Ref>, clone: share}
      reset_weak_one: {type: weak<Ref>, clone: reset}

      deep_list: list<Ref>
      sparse_list: list<optional<Ref>>
      shared_list: {type: list<Ref>, clone: share}
      reset_list: {type: list<Ref>, clone: reset}
      weak_list: list<weak<Ref>>
      detached_list: {type: list<weak<Ref>>, clone: detach}
      shared_weak_list: {type: list<weak<Ref>>, clone: share}

      deep_set: set<Ref>
      shared_set: {type: set<Ref>, clone: share}
      reset_set: {type: set<Ref>, clone: reset}

      deep_map: map<string, Ref>
      shared_map: {type: "map<int32, optional<Ref>>", clone: share}
      reset_map: {type: "map<string, Ref>", clone: reset}
      weak_map: map<string, weak<Ref>>
      detached_map: {type: "map<int32, weak<Ref>>", clone: detach}

      linked_one: {type: optional<Ref>, clone: link}
      linked_list: {type: list<Ref>, clone: link}
      linked_set: {type: set<Ref>, clone: link}
      linked_map: {type: "map<int32, Ref>", clone: link}

      amount_set: set<Amount>
      amount_map: map<Amount, int32>

      held_one: optional<Vertex>
      held_list: list<Vertex>
      held_set: set<Vertex>
      held_map: map<int32, Vertex>
      one_holder: {type: weak<Vertex>, inverse: held_one}
      list_holder: {type: weak<Vertex>, inverse: held_list}
      set_holder: {type: weak<Vertex>, inverse: held_set}
      map_holder: {type: weak<Vertex>, inverse: held_map}
  Hooked:
    extends: Vertex
    hooks: [init, clone, destroy]
