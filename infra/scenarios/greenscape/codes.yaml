- name: A code brings the caller's appointments, so no lookup follows it
  world:
    policy: { reception: { identity: code } }
    customers: [&dana { name: Dana Lee, phone: "+17275550142", email: dana@example.com }]
    appointments: [{ customer: Dana Lee, service: Design call, start_time: 2027-01-13T10:00 }]
  call: { from: "+17275550142" }
  script:
    - caller: I need to cancel Wednesday.
    - { tool: verify_code, gives: sent }
    - caller: $code
    - { tool: verify_code, args: { code: $code }, gives: verified }
    - assistant: Shall I cancel Wednesday, January thirteenth, at ten?
    - caller: Yes.
    - { tool: delete_event, args: { appointment_id: $appointments.0.appointment_id }, gives: cancelled }
  expect: { appointments: [{ status: cancelled }], told: [use verify_code first], model_passes: 4 }

- name: A wrong code brings no appointment, and another phone is asked for an email
  world:
    policy: { reception: { identity: code } }
    customers: [*dana]
    appointments: [{ customer: Dana Lee, service: Design call, start_time: 2027-01-13T10:00 }]
  script:
    - caller: When am I booked?
    - { tool: verify_code, gives: { status: unidentified, said: /email/ } }
    - caller: It's dana@example.com, and 0142.
    - { tool: client_lookup, args: { email: dana@example.com, last_four: 0142, more: true }, gives: identified }
    - { tool: verify_code, gives: sent }
    - caller: 000000
    - { tool: verify_code, args: { code: "000000" }, gives: wrong }
  expect: { never_told: [thirteenth] }
