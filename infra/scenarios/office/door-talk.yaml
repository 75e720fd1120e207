# How visitors really talk at a callbox.
- name: A word that is corrected in the same breath
  world: { passes: [{ kind: word, value: marigold }] }
  script:
    - caller: &corrects They said to say daffodil, no, hang on, marigold, does that sound right to you?
    - { tool: verify_identity, args: { utterance: *corrects }, gives: granted }
  expect: { opened: true }

- name: The talk around a wrong PIN leaves a second try
  world: { passes: [{ kind: pin, value: "739104" }] }
  script:
    - caller: &wrong_pin Right, cleaner, hurrying, 739140
    - { tool: verify_identity, args: { utterance: *wrong_pin }, gives: { status: unverified, said: /try once more/ } }
    - caller: &right_pin Oops, clumsy, 739104
    - { tool: verify_identity, args: { utterance: *right_pin }, gives: granted }
  expect: { opened: true }

- name: A visitor who has spelled their name is not asked to spell it again
  script:
    - caller: &spelled I-N-E-S, K-R-U-G-E-R
    - { tool: verify_identity, args: { utterance: *spelled }, gives: { status: unverified, said: /why you're here/ } }
  expect: { opened: false }

- name: A visitor hears that the team has not answered
  script:
    - caller: I have a parcel from DHL.
    - { tool: request_team_approval, args: { name: DHL }, gives: transfer }
  expect: { opened: false, ending: transferred, heard: [Nobody on the team has answered] }

- name: A visitor gives their name, and then says why they came
  world: { passes: [{ kind: name, value: Omar Haddad }] }
  script:
    - caller: &name_first Omar Haddad. I have a meeting with Tom.
    - { tool: verify_identity, args: { utterance: *name_first, name: Omar Haddad }, gives: granted }
  expect: { opened: true }

- name: A courier who begins with the name on the parcel stays outside
  world: { passes: [{ kind: name, value: Omar Haddad }] }
  script:
    - caller: &on_parcel Omar Haddad. I have a parcel for him.
    - { tool: verify_identity, args: { utterance: *on_parcel }, gives: unverified }
  expect: { opened: false }

- name: A visitor who thinks aloud before their word loses no guess
  world: { passes: [{ kind: word, value: margarita, label: Florist }] }
  script:
    - caller: &aloud A ver, a ver... este no es, este es de mi hermana... aquí está. Margarita.
    - { tool: verify_identity, args: { utterance: *aloud }, gives: { status: unverified, said: /your word/ } }
    - caller: Margarita.
    - { tool: verify_identity, args: { utterance: Margarita. }, gives: granted }
  expect: { opened: true, door_log: { misses: 0 } }
