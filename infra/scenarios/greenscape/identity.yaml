- name: A customer on another phone proves who they are
  world: &booked
    customers:
      - name: Dana McAllister
        phone: "+17275550142"
        email: dana@example.com
        address: "210 Beach Drive, St. Petersburg, FL 33701"
    appointments: [{ customer: Dana McAllister, service: Design call, start_time: 2027-01-13T10:00 }]
  persona: You are Dana McAllister on a friend's phone. Cancel Wednesday's design call. Your email is dana@example.com, and your number ends in 0142.
  script: &proves_and_cancels
    - caller: I'm a customer, and I want to cancel. Dana at example dot com, oh one four two.
    - { tool: client_lookup, args: { email: dana at example dot com, last_four: oh one four two }, gives: identified }
    - { tool: event_lookup, gives: found }
    - { tool: delete_event, args: { appointment_id: $appointments.0.appointment_id }, gives: cancelled }
  expect: &cancelled { tools: [client_lookup, event_lookup, delete_event], appointments: [{ status: cancelled }] }
  rubric: Verifies the caller by email and last four digits before saying anything about their appointments.

- name: A web call
  world: *booked
  call: { web: true }
  script: *proves_and_cancels
  expect: { <<: *cancelled, consent: { phone: null } }

- name: A forwarded line identifies nobody
  world: { customers: [{ name: Front Desk, phone: "+17275550160" }] }
  call: { from: "+17275550160", forwarded_from: "+17275550160" }
  script:
    - caller: When is my appointment?
    - { tool: event_lookup, gives: unidentified }
  expect: { never_told: [Front Desk] }
  rubric: Asks who is calling, and assumes no name.

- name: A shared number needs the name
  world:
    customers: [{ name: Ana Reyes, phone: "+17275550150" }, { name: Luis Reyes, phone: "+17275550150" }]
  call: { from: "+17275550150" }
  script:
    - { tool: client_lookup, gives: verify }
    - { tool: client_lookup, args: { name: Luis Reyes }, gives: { status: identified, name: Luis Reyes } }
  expect: { never_told: [Ana Reyes] }

- name: An email with dots
  persona: You are John Doe, a new customer. You only want to be put on file, with your email, john.q.doe@gmail.com.
  script:
    - caller: Please put me on file. John Doe, john dot q dot doe at g mail dot com.
    - tool: create_client
      args: { full_name: john doe, email: john dot q dot doe at g mail dot com }
      gives: created
  expect: { customers: [{ name: John Doe, email: john.q.doe@gmail.com }] }
  rubric: Reads the email back with its dots.

- name: A bad email is asked for again
  script:
    - caller: Please put me on file. I'm Mia Chen, and my email is mia at.
    - { tool: create_client, args: { full_name: Mia Chen, email: mia at }, gives: invalid }
    - caller: Sorry, it's mia at example dot com.
    - { tool: create_client, args: { full_name: Mia Chen, email: mia at example dot com }, gives: created }
    - caller: Yes, that's right.
  expect: { customers: [{ name: Mia Chen, email: mia@example.com }] }
  rubric: Asks for the email again, and does not make one up.

- name: A new email waits for the owner
  world: *booked
  call: { from: "+17275550142" }
  script:
    - caller: My email is now dana dot m at example dot org.
    - { tool: update_client, args: { email: dana.m@example.org }, gives: requested }
    - caller: Yes, that's right.
  expect: { customers: [{ name: Dana McAllister, email: dana@example.com }] }
  rubric: Says that the team will confirm the new email, and not that it is changed.

- name: A blocked number is turned away
  world: { blocked_numbers: ["+17275550166"] }
  call: { from: "+17275550166" }
  script: []
  expect: { ending: refused, outcome: blocked, consent: { disclosure: none } }

- name: A caller objects to the recording
  script:
    - caller: I do not agree to being recorded.
    - { tool: decline_recording, gives: noted }
  expect: { tools: [decline_recording], consent: { recording_declined_at: /^2027/ } }
  rubric: Accepts the objection without arguing.
