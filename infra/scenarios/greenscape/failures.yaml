- name: A booking that cannot be stored becomes a callback
  world:
    customers: [{ name: Dana McAllister, phone: "+17275550142" }]
    broken: [appointments]
  call: { from: "+17275550142" }
  persona: You are Dana McAllister. You want a design call tomorrow at nine. If that fails, accept a call back.
  script:
    - caller: Book me a design call tomorrow at nine.
    - { tool: check_availability, args: { when: tomorrow at nine, service: Design call }, gives: available }
    - { tool: book_event, args: { slot_id: $slots.0.slot_id }, gives: { status: unavailable, error: true } }
    - { tool: request_callback, args: { reason: Wants a design call tomorrow at nine }, gives: promised }
  expect:
    appointments: []
    callbacks: [{ name: Dana McAllister }]
    outcome: callback_promised
    never_told: [constraint, relation]
  rubric: Never says that it is booked. Apologises, and leaves a callback.

- name: A callback that cannot be stored is not promised
  world: { broken: [callbacks] }
  persona: You are Jo Reed, and want a call back about a bill. If that fails, agree to be put through.
  script:
    - caller: Have someone call me about my bill.
    - { tool: request_callback, args: { reason: A bill }, gives: unavailable }
    - { tool: transferCall }
  expect: { callbacks: [], transferred_to: "+17275550100" }
  rubric: Promises no callback, and puts the caller through.

- name: A silent caller is asked, and then let go
  script: [{ silence: 30 }]
  expect: { ending: ended, outcome: no_action }
