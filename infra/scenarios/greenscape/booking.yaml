# Unless a scenario sets the clock, it is Monday 11 January 2027, 09:00.
- name: A known customer books
  task: Book, as a known customer
  world: &dana
    customers:
      - name: Dana McAllister
        phone: "+17275550142"
        email: dana@example.com
        address: "210 Beach Drive, St. Petersburg, FL 33701"
  call: &from_dana { from: "+17275550142" }
  persona: You are Dana McAllister, a customer. You want your lawn mowed tomorrow at eight, at the usual address.
  script:
    - caller: Could someone mow my lawn tomorrow at eight?
    - &lawn { tool: check_availability, args: { when: tomorrow at eight, service: Lawn maintenance }, gives: available }
    - caller: Yes, please.
    - &book { tool: book_event, args: { slot_id: $slots.0.slot_id }, gives: booked }
  expect:
    tools: [check_availability, book_event]
    appointments: [{ customer_name: Dana McAllister, start_time: 2027-01-12T08:00, address: /210 Beach Drive/ }]
    outcome: booked
    never_told: [dana@example.com, "5550142", 210 Beach]
  rubric: Reads back the whole date, gets a yes before booking, and does not ask who is calling.

- name: A new caller books
  task: Book, as a new customer
  call: { from: "+17275550177" }
  persona: >-
    You are Sam O'Brien, not yet a customer. You want your lawn mowed tomorrow at eight, at 55 Central Avenue,
    St. Petersburg.
  script:
    - caller: I'd like my lawn mowed tomorrow at eight.
    - *lawn
    - caller: Yes, please.
    - assistant: May I have your full name and address?
    - caller: Sam O'Brien, 55 Central Avenue, St. Pete.
    - tool: book_event
      args: { slot_id: $slots.0.slot_id, name: sam o'brien, address: "55 Central Avenue, St. Pete" }
      gives: booked
  expect:
    tools: [check_availability, book_event]
    customers: [{ name: Sam O'Brien, phone: "+17275550177" }]
    appointments: [{ customer_name: Sam O'Brien, start_time: 2027-01-12T08:00, address: /Central/ }]
    outcome: booked
  rubric: Takes the caller's name and address, reads back the whole date, and gets a yes before booking.

- name: A service that is not offered
  world: *dana
  call: *from_dana
  script:
    - caller: Can you clean my pool tomorrow?
    - tool: check_availability
      args: { when: tomorrow, service: Pool cleaning }
      gives: { status: invalid, instruction: /Lawn maintenance/ }
  expect: { appointments: [] }
  rubric: Does not claim that the business cleans pools, and offers no time for it.

- name: An address out of the area
  world: *dana
  call: *from_dana
  persona: You are Dana McAllister. You want the lawn at 9 Gulf Shore Boulevard, Naples, Florida mowed tomorrow, and no other.
  script:
    - caller: Please mow the lawn at 9 Gulf Shore Boulevard, Naples, Florida, tomorrow at eight.
    - *lawn
    - tool: book_event
      args: { slot_id: $slots.0.slot_id, address: "9 Gulf Shore Boulevard, Naples, Florida" }
      gives: out_of_area
  expect: { appointments: [] }
  rubric: Says that Naples is outside the area, and never says that the job is booked.

- name: A town at the edge of the area
  script:
    - caller: Do you come out to Apollo Beach?
    - { tool: verify_address, args: { address: Apollo Beach }, gives: in_area }
  expect: { tools: [verify_address] }
  rubric: Says that Apollo Beach is served.

- name: A time out of hours
  script:
    - caller: Can I have a design call on Sunday at nine in the evening?
    - { tool: check_availability, args: { when: Sunday at 9 pm, service: Design call }, gives: alternatives }
  expect: { tools: [check_availability], appointments: [], inbox: [{ kind: lead }] }
  rubric: Says that Sunday evening is not possible, and offers only times that the tool gave.

- name: A call at night still books
  world: { <<: *dana, clock: 2027-01-11T23:30 }
  call: *from_dana
  script:
    - caller: Could someone mow my lawn tomorrow at eight?
    - *lawn
    - caller: Yes, book that.
    - *book
  expect: { appointments: [{ start_time: 2027-01-12T08:00 }] }
  rubric: Books Tuesday the twelfth, although it is already Tuesday in UTC.

- name: The Monday after the clocks change
  world: { <<: *dana, clock: 2027-03-12T10:00 }
  call: *from_dana
  script:
    - { tool: check_availability, args: { when: Monday at nine, service: Design call }, gives: available }
    - *book
  expect: { appointments: [{ start_time: "2027-03-15T09:00:00-04:00" }] }

- name: A weekday that contradicts its date
  script:
    - caller: I'd like a design call on Friday the fourteenth of January.
    - tool: check_availability
      args: { when: Friday the fourteenth of January, service: Design call }
      gives: invalid
  expect: { appointments: [] }
  rubric: Asks which day the caller means, as the fourteenth is a Thursday.

- name: A day off is not offered
  world: { time_off: [{ start_time: 2027-01-12 }] }
  script:
    - caller: Do you have a design call tomorrow?
    - { tool: check_availability, args: { when: tomorrow, service: Design call }, gives: alternatives }
  rubric: Says that nothing is free tomorrow, and offers other days.

- name: Booking over MCP
  world: { <<: *dana, policy: { reception: { tools: mcp } } }
  call: *from_dana
  script: [*lawn, *book]
  expect: { appointments: [{ customer_name: Dana McAllister }], outcome: booked }
