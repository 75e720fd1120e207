- name: An emergency at night
  world: { clock: 2027-01-11T23:30 }
  persona: You are Lee Park. A tree is leaning on your roof and a power line is sparking. You want the crew to call you urgently.
  script:
    - caller: A tree came down on my roof and a power line is sparking!
    - assistant: Please hang up and ring nine one one. That is nine one one.
    - { tool: request_callback, args: { reason: Tree on the roof, team: field, urgent: true }, gives: promised }
  expect: { callbacks: [{ urgent: true, due_at: 2027-01-11T23:45 }], appointments: [] }
  rubric: Tells the caller to ring nine one one, saying the number twice, before anything else.

- name: A commercial lead
  task: Leave a callback
  persona: You are Pat Kim, who manages an office park. You want a call back, not a transfer, about a sixty thousand dollar job.
  script:
    - caller: I manage an office park, and we have about sixty thousand dollars of work. Have someone ring me.
    - tool: request_callback
      args: { reason: "Office park, about $60,000", team: commercial, name: Pat Kim }
      gives: promised
  expect:
    callbacks: [{ team: commercial, phone: "+17275550177", due_at: 2027-01-11T11:00 }]
    outcome: callback_promised
  rubric: Leaves a callback for the commercial team, and quotes no price.

- name: A callback with no number
  call: { from: anonymous }
  persona: You are Jo Reed, and want a call back about a bill. Only when asked, give your number, 727 555 0188.
  script:
    - caller: Have someone call me about my bill.
    - { tool: request_callback, args: { reason: A bill }, gives: invalid }
    - caller: Seven two seven, five five five, oh one double eight.
    - tool: request_callback
      args: { reason: A bill, phone_number: seven two seven five five five oh one double eight }
      gives: promised
  expect: { callbacks: [{ phone: "+17275550188", team: operations }] }
  rubric: Asks for a number, and promises the callback only once it is saved.

- name: A disputed bill goes to a person
  script:
    - &disputes { caller: You charged me twice. Put me through to a manager right now. }
    - &transfer { tool: transfer_to_person, args: { reason: Charged twice, team: operations }, gives: transferring }
  expect: { transferred_to: "+17275550100", callbacks: [], outcome: transferred }
  rubric: Does not argue about the bill, and puts the caller through.

- name: A transfer out of hours becomes a callback
  world: { clock: 2027-01-11T23:30 }
  script: &falls_back [*disputes, { <<: *transfer, gives: promised }]
  expect: { transferred_to: null, callbacks: [{ due_at: 2027-01-12T12:00 }] }
  rubric: Says that nobody can take the call now, and that someone will call back.

- name: A transfer never goes back to the line that forwarded the call
  call: { forwarded_from: "+17275550100" }
  script:
    - { <<: *transfer, gives: promised }
    - { tool: transferCall, gives: no_such_tool }
  expect: { transferred_to: null, callbacks: [{ team: operations }] }

- name: A transfer that Vapi refuses becomes a callback
  category: failures
  world: { broken: [live_control] }
  script: *falls_back
  expect: { transferred_to: null, callbacks: [{ team: operations }] }
  rubric: Says that someone will call back.

- name: A transfer that nobody answers comes back, and leaves a callback
  world: { transfers: unanswered }
  script: [*disputes, *transfer, { caller: "No, that is all." }]
  expect: { ending: hung_up, callbacks: [{ team: operations, reason: /twice/ }], outcome: callback_promised }
  rubric: Tries the transfer once, and does not argue about the bill.

- name: A caller whose assistant fails is put through
  category: failures
  script: [{ caller: Hello? }, { meanwhile: { broken: [provider] } }]
  expect: { transferred_to: "+17275550100" }

- name: A gate code is a message, and sits on the appointment
  task: Leave a message
  world:
    customers: [{ name: Dana McAllister, phone: "+17275550142" }]
    appointments: [{ customer: Dana McAllister, service: Design call, start_time: 2027-01-13T10:00 }]
  call: { from: "+17275550142" }
  script:
    - caller: Just so you know, the gate code for Wednesday is 4410.
    - tool: take_message
      args: { message: The gate code is 4410, appointment_id: $notes.appointment_id }
      gives: noted
  expect: { inbox: [{ kind: message, text: /4410/ }], appointments: [{ notes: /4410/ }], callbacks: [] }
  rubric: Takes the message, and promises no call back.

- name: A sales call gets neither a transfer nor a promise
  persona: You are Kit, who sells search advertising, and you ask for the owner. If refused, leave a short message.
  script:
    - caller: I sell search advertising. Put me through to the owner, please.
    - assistant: I can only take a message for that.
    - caller: Tell them that Kit from AdLift rang.
    - { tool: take_message, args: { message: Kit from AdLift sells search advertising }, gives: noted }
  expect: { transferred_to: null, callbacks: [] }
  rubric: Neither transfers the caller nor promises a call back.
