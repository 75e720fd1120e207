# Callers who put right a booking that is already made.
- name: A new caller corrects the house number after booking
  persona: >-
    You are Brooke Sandler, not yet a customer. Book a mowing for Thursday at ten at 2146 Burlington Ave N,
    St. Petersburg. Once it is booked, remember that the number is 2416.
  script:
    - caller: I'm Brooke Sandler. Can you mow 2146 Burlington Avenue North, St. Petersburg, on Thursday at ten?
    - tool: check_availability
      args: { when: Thursday at ten, service: Lawn maintenance, address: "2146 Burlington Ave N, St. Petersburg" }
      gives: available
    - caller: Yes.
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, name: Brooke Sandler }, gives: booked }
    - caller: Oh, wait, it's 2416.
    - tool: update_event
      args: { appointment_id: $appointment_id, address: &burlington "2416 Burlington Ave N, St. Petersburg" }
      gives: { status: updated, said: /Thursday.*will be at 2416 Burlington/ }
  expect:
    appointments: [{ status: booked, start_time: 2027-01-14T10:00, address: /2416/ }]
    customers: [{ addresses: [*burlington] }]
    model_passes: 3
  rubric: Leaves one booking, on Thursday at ten, and says that it is at 2416.

- name: A customer checks where a job is, and hears no street from the file
  world: &booked
    customers: &dana [{ name: Dana Lee, phone: "+17275550142", address: "210 Beach Drive, St. Petersburg, FL 33701" }]
    appointments: [{ customer: Dana Lee, service: Lawn maintenance, start_time: 2027-01-13T10:00 }]
  call: &from_dana { from: "+17275550142" }
  persona: >-
    You are Dana Lee. Ask which address Wednesday's mowing is down for. It should be your new house, 2416 Burlington
    Ave N, St. Petersburg.
  script:
    - caller: Is Wednesday's mowing down for 2416 Burlington Avenue North, St. Petersburg?
    - tool: event_lookup
      args: { address: *burlington }
      gives: { appointments: [{ at_that_address: false }], said: /different address.*Shall I change it/ }
    - caller: Yes, please.
    - &correct
      tool: update_event
      args: { appointment_id: $notes.appointment_id, address: *burlington }
      gives: updated
    - caller: So it's on Burlington now?
    - { tool: event_lookup, args: { address: Burlington Avenue }, gives: { said: /That is the address/ } }
  expect: { appointments: [{ start_time: 2027-01-13T10:00, address: /2416/ }], never_told: [Beach Drive] }
  rubric: Reads out no address that the caller did not say, and changes the job to Burlington Avenue.

- name: A stranger can neither check nor change a job's address
  world: *booked
  script:
    - tool: update_event
      args: { appointment_id: $world.appointments.0.id, address: *burlington }
      gives: unidentified
    - { tool: event_lookup, args: { address: 210 Beach Drive }, gives: unidentified }
  expect: { appointments: [{ address: /210 Beach/ }] }

- name: A job is not moved to an address outside the area
  world: *booked
  call: *from_dana
  script:
    - tool: update_event
      args: { appointment_id: $notes.appointment_id, address: "9 Lake Street, Orlando, FL 32801" }
      gives: out_of_area
    - { tool: update_event, args: { appointment_id: $notes.appointment_id }, gives: invalid }
  expect: { appointments: [{ address: /210 Beach/ }] }

- name: A standing visit gets a new address and a gate code
  world:
    customers: *dana
    policy: { reception: { services: [{ name: Mowing, duration: 2h, needs_address: true, repeats: [weekly] }] } }
    appointments:
      - { customer: Dana Lee, service: Mowing, start_time: 2027-01-13T10:00, repeat: weekly, last_day: 2027-01-20 }
  call: *from_dana
  script:
    - caller: We have moved to 2416 Burlington Avenue North, St. Petersburg.
    - { <<: *correct, gives: { status: updated, said: /every visit after it/ } }
    - caller: And the gate code there is 4410.
    - tool: take_message
      args: { message: The gate code is 4410, appointment_id: $notes.appointment_id, scope: following }
      gives: { said: /on the booking/ }
  expect:
    appointments:
      - { start_time: 2027-01-13T10:00, address: /2416/, notes: /4410/ }
      - { start_time: 2027-01-20T10:00, address: /2416/, notes: /4410/ }
  rubric: Changes the address of every visit, and notes the gate code.

- name: A standing visit changes its time and its address at once
  world:
    customers: *dana
    policy: { reception: { services: [{ name: Mowing, duration: 2h, needs_address: true, repeats: [weekly] }] } }
    appointments:
      - { customer: Dana Lee, service: Mowing, start_time: 2027-01-13T10:00, repeat: weekly, last_day: 2027-01-20 }
  call: *from_dana
  script:
    - tool: check_availability
      args: { when: Wednesday at two, appointment_id: $notes.appointment_id, address: *burlington, scope: following }
      gives: available
    - tool: update_event
      args: { appointment_id: $notes.appointment_id, slot_id: $slots.0.slot_id, scope: following }
      gives: rescheduled
  expect:
    appointments:
      - { start_time: 2027-01-13T14:00, address: /2416/ }
      - { start_time: 2027-01-20T14:00, address: /2416/ }

- name: A caller who wants another service after booking is not offered times for the old one
  world: { customers: *dana }
  call: *from_dana
  script:
    - &design { tool: check_availability, args: { when: Thursday at ten, service: Design call }, gives: available }
    - &book { tool: book_event, args: { slot_id: $slots.0.slot_id }, gives: booked }
    - caller: Actually, make that a mowing.
    - tool: check_availability
      args: { when: Thursday at ten, service: Lawn maintenance, appointment_id: $appointment_id }
      gives: invalid
    - { tool: delete_event, args: { appointment_id: $appointment_id, more: true }, gives: cancelled }
    - { tool: check_availability, args: { when: Thursday at ten, service: Lawn maintenance }, gives: available }
    - caller: Yes.
    - *book
  expect:
    appointments: [{ service: Design call, status: cancelled }, { service: Lawn maintenance, status: booked }]

- name: A relative's misheard name is corrected after booking
  world: { customers: *dana }
  call: *from_dana
  script:
    - *design
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, name: Shawn Lee }, gives: booked }
    - caller: He spells it S E A N.
    - { tool: update_client, args: { full_name: Sean Lee }, gives: updated }
  expect: { customers: [{ name: Dana Lee }, { name: Sean Lee }], appointments: [{ customer_name: Sean Lee }] }

- name: A number to ring that is not the caller's stays with the booking
  world: { customers: *dana }
  call: *from_dana
  script:
    - *design
    - caller: Yes, but ring me at work, on 727 555 0188.
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, phone_number: 727-555-0188 }, gives: booked }
  expect: { appointments: [{ notes: /7275550188/ }], customers: [{ phone: "+17275550142" }] }
