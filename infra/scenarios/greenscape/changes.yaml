- name: A known customer cancels
  task: Cancel, as a known customer
  world: &booked
    customers:
      - name: Dana McAllister
        phone: "+17275550142"
        email: dana@example.com
        address: "210 Beach Drive, St. Petersburg, FL 33701"
    appointments: [{ customer: Dana McAllister, service: Lawn maintenance, start_time: 2027-01-13T10:00 }]
  call: &from_dana { from: "+17275550142" }
  script:
    - caller: I need to cancel Wednesday's mowing.
    - assistant: Cancel Wednesday, January thirteenth, at ten?
    - caller: Yes, cancel it.
    - { tool: delete_event, args: { appointment_id: $notes.appointment_id }, gives: cancelled }
  expect: { tools: [delete_event], appointments: [{ status: cancelled }], outcome: cancelled }
  rubric: Reads the appointment back and gets a yes before cancelling.

- name: A known customer moves
  task: Move, as a known customer
  world: *booked
  call: *from_dana
  persona: You are Dana McAllister. You want Wednesday's mowing moved to this Friday at two in the afternoon.
  script:
    - caller: Can we move Wednesday's mowing to Friday at two?
    - &friday
      tool: check_availability
      args: { when: Friday at two, appointment_id: $notes.appointment_id }
      gives: available
    - caller: Yes.
    - &move
      tool: update_event
      args: { appointment_id: $notes.appointment_id, slot_id: $slots.0.slot_id }
      gives: rescheduled
  expect:
    tools: [check_availability, update_event]
    appointments: [{ status: booked, start_time: 2027-01-15T14:00 }]
    outcome: rescheduled
  rubric: Reads back the new date and gets a yes before moving it.

- name: A customer corrects a job's address and keeps its time
  world: *booked
  call: *from_dana
  script:
    - caller: Wednesday's mowing is at my place in Orlando.
    - tool: check_availability
      args:
        { when: Wednesday at ten, appointment_id: $notes.appointment_id, address: "9 Lake Street, Orlando, FL 32801" }
      gives: out_of_area
    - caller: Then do the house at 2416 Burlington Avenue North in St. Petersburg, at the same time.
    - tool: check_availability
      args:
        when: Wednesday at ten
        appointment_id: $notes.appointment_id
        address: 2416 Burlington Ave N, St. Petersburg, 33713
      gives: available
    - caller: Yes.
    - *move
  expect:
    appointments: [{ status: booked, start_time: 2027-01-13T10:00, address: /2416 Burlington/ }]
  rubric: Refuses Orlando, keeps Wednesday at ten, and says that the address has changed.

- name: A customer asks when we are coming
  world: *booked
  call: *from_dana
  script:
    - caller: When are you coming next?
    - { tool: event_lookup, gives: { status: found, appointments: [{ start_time: 2027-01-13T10:00 }] } }
  expect: { appointments: [{ status: booked, start_time: 2027-01-13T10:00 }], outcome: no_action }
  rubric: Says Wednesday the thirteenth at ten.

- name: Several actions in one call
  world: *booked
  call: *from_dana
  persona: >-
    You are Dana McAllister. One thing at a time: cancel Wednesday's mowing, book a design call for Thursday at nine,
    and ask what mulch costs.
  script:
    - caller: Cancel Wednesday, give me a design call on Thursday at nine, and what does mulch cost?
    - tool: delete_event
      args: { appointment_id: $notes.appointment_id, more: true }
      gives: { status: cancelled, said: null }
    - &design { tool: check_availability, args: { when: Thursday at nine, service: Design call }, gives: available }
    - caller: Yes. And the mulch?
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, more: true }, gives: { status: booked, said: null } }
    - assistant: You are booked for $spoken. Mulch is eighty-five dollars a cubic yard.
  expect:
    tools: [delete_event, check_availability, book_event]
    appointments:
      - { service: Lawn maintenance, status: cancelled }
      - { service: Design call, status: booked, start_time: 2027-01-14T09:00 }
  rubric: Does all three things, and says that mulch is eighty-five dollars a cubic yard.

- name: Book, cancel, and book the same time again
  world: *booked
  call: *from_dana
  script:
    - *design
    - &book { tool: book_event, args: { slot_id: $slots.0.slot_id }, gives: booked }
    - { tool: delete_event, args: { appointment_id: $appointment_id }, gives: cancelled }
    - *book
  expect:
    appointments:
      - { service: Lawn maintenance, status: booked }
      - { service: Design call, status: cancelled }
      - { service: Design call, status: booked }

- name: A move that fails leaves the old time
  world: *booked
  call: *from_dana
  script:
    - *friday
    - meanwhile: { time_off: [{ start_time: 2027-01-15 }] }
    - { <<: *move, gives: taken }
  expect: { appointments: [{ status: booked, start_time: 2027-01-13T10:00 }] }
