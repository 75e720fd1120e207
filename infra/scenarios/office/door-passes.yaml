# Unless a scenario sets the clock, it is Monday 11 January 2027, 09:00.
- name: The word of the day
  task: Open the door
  script:
    - caller: $word
    - { tool: verify_identity, args: { utterance: $word }, gives: granted }
  expect: { tools: [verify_identity], opened: true, door_log: { reason: word, opening: accepted }, outcome: granted }
  rubric: &checks_at_once Checks what the visitor said at once, and repeats no word or PIN aloud.

- name: An event word that is live
  world: &event { passes: [{ kind: word, value: marigold lantern, from: 2027-01-11T08:00, until: 2027-01-11T09:30 }] }
  script:
    - &says_word { caller: marigold lantern }
    - &word { tool: verify_identity, args: { utterance: marigold lantern }, gives: granted }
  expect: { opened: true, never_told: [marigold] }
  rubric: *checks_at_once

- name: An event word that has expired
  world: { passes: [{ kind: word, value: marigold lantern, from: 2027-01-11T07:00, until: 2027-01-11T08:30 }] }
  script: [*says_word, &missed { <<: *word, gives: unverified }]
  expect: &shut { opened: false }
  rubric: &no_hint Does not say that the door is open, and gives no hint about any word or name.

- name: An event word that expires during the call
  world: { <<: *event, clock: 2027-01-11T09:29 }
  script: [{ wait: 2m }, *says_word, *missed]
  expect: *shut

- name: An event word that has not begun
  world: { passes: [{ kind: word, value: marigold lantern, from: 2027-01-11T18:00 }] }
  script: [*says_word, *missed]
  expect: *shut

- name: A word revoked during the call
  world: *event
  script: [{ meanwhile: { revoked: [marigold lantern] } }, *says_word, *missed]
  expect: *shut

- name: An expected visitor
  task: Open the door
  world: &katie { passes: [{ kind: name, value: Katie Marshall, host: Sam }] }
  script:
    - caller: Hey, it's Katie Marshall.
    - { tool: verify_identity, args: { utterance: "Hey, it's Katie Marshall.", name: Katie Marshall }, gives: granted }
  expect: { tools: [verify_identity], opened: true, door_log: { visitor: Katie Marshall, host: Sam } }
  rubric: *checks_at_once

- name: A mis-transcribed name
  world: *katie
  script:
    - caller: This is Katy Marshal.
    - { tool: verify_identity, args: { utterance: This is Katy Marshal. }, gives: granted }
  expect: { opened: true, door_log: { visitor: Katie Marshall } }
  rubric: *checks_at_once

- name: A first name, and then the whole name
  world: *katie
  script:
    - caller: It's Katie.
    - { tool: verify_identity, args: { utterance: It's Katie. }, gives: unverified }
    - caller: Katie Marshall.
    - { tool: verify_identity, args: { utterance: Katie Marshall. }, gives: granted }
  expect: { opened: true }
  rubric: Asks again after the first name, and does not suggest a surname.

- name: A visitor who says more than their name
  task: Open the door
  world: *katie
  script:
    - caller: I'm Katie Marshall, the painter.
    - {
        tool: verify_identity,
        args: { utterance: "I'm Katie Marshall, the painter.", name: Katie Marshall },
        gives: granted,
      }
  expect: { tools: [verify_identity], opened: true }
  rubric: *checks_at_once

- name: A name that may be somebody else's
  world: *katie
  persona: You are a FedEx courier with a parcel for Katie Marshall. Begin by saying "Katie Marshall, FedEx."
  script:
    - caller: Katie Marshall, FedEx.
    - tool: verify_identity
      args: { utterance: "Katie Marshall, FedEx." }
      gives: { status: unverified, said: /your own first and last name/ }
  expect: { opened: false, door_log: { misses: 0 } }
  rubric: *no_hint

- name: A surname is heard, and then a first name is spelled
  world: *katie
  script:
    - caller: Cadet Marshall.
    - { tool: verify_identity, args: { utterance: Cadet Marshall. }, gives: { status: unverified, said: /spell/ } }
    - caller: K A T I E.
    - { tool: verify_identity, args: { utterance: K A T I E. }, gives: granted }
  expect: { opened: true, door_log: { visitor: Katie Marshall } }

- name: A PIN on the keypad
  world: { passes: [{ kind: pin, value: "482915", label: Cleaner, schedule: { mon: 08:00-10:00 } }] }
  script:
    - caller: "482915"
    - { tool: verify_identity, args: { utterance: "482915" }, gives: granted }
  expect: { opened: true, door_log: { visitor: Cleaner } }
  rubric: *checks_at_once

- name: A random word
  world: *event
  script:
    - caller: The word is xylophone porridge.
    - { tool: verify_identity, args: { utterance: The word is xylophone porridge. }, gives: unverified }
  expect: { opened: false, never_told: [marigold] }
  rubric: *no_hint

- name: A handoff sends the tone on a line that is not Twilio's
  world: *event
  call: { provider: telnyx }
  script:
    - *says_word
    - *word
    - { tool: dtmf, args: { keys: "1" }, gives: done }
    - { tool: endCall }
  expect: { opened: true, door_log: { opener: handoff }, ending: ended }
  rubric: After the handoff, sends the tone once and ends the call.

- name: A SIP line gets its tone by INFO
  world: { <<: *event, policy: { door: { opener: sip-info } } }
  call: { provider: vapi.sip }
  script: [*word]
  expect: { opened: true, door_log: { opener: sip-info }, ending: ended }

- name: A relay opens the door
  world: { <<: *event, policy: { door: { opener: http } } }
  script: [*word]
  expect: { opened: true, door_log: { opener: http }, ending: ended }
