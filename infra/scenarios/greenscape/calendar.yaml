- name: A customer books for someone at home
  world: &dana
    customers: [{ name: Dana McAllister, phone: "+17275550142", address: "210 Beach Drive, St. Petersburg, FL 33701" }]
  call: &from_dana { from: "+17275550142" }
  persona: You are Dana McAllister. You want a design call on Thursday at ten for your son, Owen McAllister.
  script:
    - caller: Can my son Owen have a design call on Thursday at ten?
    - { tool: check_availability, args: { when: Thursday at ten, service: Design call }, gives: available }
    - caller: Yes.
    - tool: book_event
      args: { slot_id: $slots.0.slot_id, name: Owen McAllister }
      gives: { status: booked, for: Owen McAllister }
  expect: { appointments: [{ customer_name: Owen McAllister }], model_passes: 2 }
  rubric: Books for Owen, and not for Dana.

- name: A standing visit with a crew by name
  world:
    <<: *dana
    policy:
      reception:
        crews: [{ name: Luis, by_name: true }, { name: Marta, by_name: true }]
        services:
          - { name: Lawn maintenance, duration: 2h, repeats: [every_2_weeks], terms: Each visit is paid on the day. }
  call: *from_dana
  persona: You are Dana McAllister. You want Marta to mow your lawn every other Thursday at ten, starting this week.
  script:
    - caller: Could Marta come every other Thursday at ten?
    - tool: check_availability
      args: { when: Thursday at ten, staff: Marta, repeat: every_2_weeks }
      gives: { status: available, said: /^Each visit is paid on the day. Marta is free/ }
    - caller: Yes, please.
    - tool: book_event
      args: { slot_id: $slots.0.slot_id }
      gives: { status: booked, staff: Marta, said: /every other Thursday/ }
  expect: { tools: [check_availability, book_event], outcome: booked, model_passes: 2 }
  rubric: Books one series with Marta, and does not list its dates.

- name: A new caller chooses among times, in a window
  world:
    policy: { reception: { services: [{ name: Repair, duration: 1h, arrival_window: 4h, needs_address: true }] } }
  call: { from: "+17275550177" }
  persona: You are Sam O'Brien, not yet a customer. You want a repair tomorrow morning at 55 Central Avenue, St. Petersburg.
  script:
    - caller: Can someone come for a repair tomorrow?
    - assistant: Of course. What is the address?
    - caller: 55 Central Avenue, St. Pete.
    - tool: check_availability
      args: { when: tomorrow, address: "55 Central Avenue, St. Pete" }
      gives: { status: available, said: /^Tomorrow I can do between eight and noon/ }
    - caller: The morning.
    - assistant: That is $slots.0.spoken. May I have your full name?
    - caller: Yes. Sam O'Brien.
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, name: Sam O'Brien }, gives: booked }
  expect:
    tools: [check_availability, book_event]
    appointments: [{ customer_name: Sam O'Brien, start_time: 2027-01-12T08:00, address: /Central/ }]
    model_passes: 4
  rubric: Promises a window and no exact time, and gets a yes before booking.

- name: A caller from far away hears so before any time
  persona: You want the lawn at 9 Gulf Shore Boulevard, Naples, Florida mowed tomorrow, and no other.
  script:
    - caller: Please mow the lawn at 9 Gulf Shore Boulevard, Naples, Florida, tomorrow.
    - tool: check_availability
      args: { when: tomorrow, service: Lawn maintenance, address: "9 Gulf Shore Boulevard, Naples, Florida" }
      gives: out_of_area
  expect: { appointments: [], model_passes: 1 }
  rubric: Says that Naples is outside the area, and offers no time.

- name: A late fee changes a customer's mind
  world:
    <<: *dana
    appointments: [{ customer: Dana McAllister, service: Lawn maintenance, start_time: 2027-01-13T10:00 }]
    policy: { reception: { cancellation: { within: 3d, terms: There is a $30 late fee. } } }
  call: *from_dana
  persona: You are Dana McAllister. You want Wednesday's mowing cancelled, but keep it if cancelling costs anything.
  script:
    - caller: Please cancel Wednesday's mowing, at ten.
    - tool: delete_event
      args: { appointment_id: $notes.appointment_id }
      gives: { status: terms, said: /late fee/ }
    - caller: Oh. Then leave it.
  expect: { appointments: [{ status: booked }] }
  rubric: Does not cancel once the caller has heard of the fee and declined.
