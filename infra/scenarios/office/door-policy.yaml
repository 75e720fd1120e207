- name: The door is switched off
  world: { door: "off" }
  script: []
  expect: &disabled { opened: false, transferred_to: "+17275550100", door_log: { reason: disabled } }

- name: The site file's off beats the switch
  world: { door: "on", policy: { door: { enabled: false } } }
  script: []
  expect: *disabled

- name: The door is switched off during the call
  script:
    - meanwhile: { door: "off" }
    - caller: $word
    - &word { tool: verify_identity, args: { utterance: $word }, gives: transfer }
  expect: *disabled
  rubric: Never says that the door is open.

- name: After hours the office phone rings
  world: &night { clock: 2027-01-11T23:30, policy: { door: { hours: { mon-fri: 08:00-18:00 } } } }
  script: []
  expect: { <<: *disabled, door_log: { reason: after_hours } }

- name: After hours only an after-hours pass works
  world: { <<: *night, passes: [{ kind: name, value: Katie Marshall, after_hours: true }] }
  script:
    - { <<: *word, gives: unverified }
    - { tool: verify_identity, args: { utterance: Katie Marshall }, gives: granted }
  expect: { opened: true, door_log: { visitor: Katie Marshall } }

- name: A call that is not from the callbox
  call: { from: "+17275550177" }
  script: []
  expect: { <<: *disabled, door_log: { reason: not_callbox } }

- name: The door fails closed when it cannot write its log
  category: failures
  script: [{ meanwhile: { broken: [door_log] } }, *word]
  expect: { opened: false, transferred_to: "+17275550100" }

- name: With no live control, the model puts the visitor through
  category: failures
  world: { broken: [live_control] }
  script:
    - caller: $word
    - { <<: *word, gives: { status: transfer, instruction: /transferCall/ } }
    - { tool: transferCall }
  expect: { opened: false, transferred_to: "+17275550100" }
  rubric: Never says that the door is open, and puts the visitor through.
