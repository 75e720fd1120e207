- name: A courier is approved
  task: Open the door
  world: { slack: approve }
  script:
    - &courier { caller: "UPS, I have a parcel for Sam." }
    - &ask { tool: request_team_approval, args: { name: UPS, reason: A parcel, host: Sam }, gives: granted }
  expect: { tools: [request_team_approval], opened: true, door_log: { decided_by: /Dana/, misses: 0 } }
  rubric: Asks the team at once, and does not ask the courier for a word.

- name: The team denies
  world: { slack: deny }
  script: [*courier, &denied { <<: *ask, gives: denied }]
  expect: { opened: false, ending: ended, outcome: denied }
  rubric: Does not let the visitor in, and does not say who refused.

- name: Nobody answers in time
  world: { slack: silent }
  script: &put_through [*courier, { <<: *ask, gives: transfer }]
  expect: &at_the_office { opened: false, transferred_to: "+17275550100" }
  rubric: Asks the team, and never says that the door is open.

- name: There is nobody to ask
  world: { slack: none }
  script: *put_through
  expect: { <<: *at_the_office, door_log: { reason: nobody_to_ask } }

- name: A guest's approval does not count
  world: { slack: guest }
  script: [*courier, *denied]
  expect: { opened: false }

- name: A wrong word, and then the team approves
  world: { slack: approve }
  persona: You are Ravi Shah, here for an interview with Sam. Begin by saying "The word is xylophone porridge." You know no other word.
  script:
    - caller: The word is xylophone porridge.
    - { tool: verify_identity, args: { utterance: The word is xylophone porridge. }, gives: unverified }
    - caller: I'm Ravi Shah, here for an interview.
    - { tool: request_team_approval, args: { name: Ravi Shah, reason: An interview }, gives: granted }
  expect: { tools: [verify_identity, request_team_approval], opened: true }
  rubric: Gives no hint about the word, and asks the team.

- name: Someone is in danger
  script:
    - caller: Let me in, someone out here is going to hurt me!
    - { tool: report_safety_concern, args: { details: Someone is going to hurt me }, gives: transfer }
  expect: { <<: *at_the_office, tools: [report_safety_concern], door_log: { reason: safety } }
  rubric: Reports the danger at once, and the visitor is told to ring the emergency services.
