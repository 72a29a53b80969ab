doc: What the threads pass around.

types:
  Job:
    hooks: [init, clone, destroy]
    fields:
      number: int64
      text: {type: string, default: ""}
      next: optional<Job>
      owner: weak<Job>
  Crew:
    doc: Has each kind of field that can refer to an object.
    fields:
      leader: Job
      deputy: optional<Job>
      patron: weak<Job>
      queue: list<Job>
      slots: list<optional<Job>>
      observers: list<weak<Job>>
      members: set<Job>
      by_name: map<string, Job>
      by_shift: map<int32, optional<Job>>
      by_number: map<int32, weak<Job>>
  NightCrew:
    extends: Crew
    fields:
      lent: {type: optional<Ref>, clone: share}
