- name: An expected visitor, in Spanish
  task: Open the door
  world: &jose
    policy: &both { languages: [en, es] }
    passes: [{ kind: name, value: José Hernández }]
  script:
    - caller: Hola, soy José Hernández, el pintor.
    - tool: verify_identity
      args: { utterance: "Hola, soy José Hernández, el pintor.", name: José Hernández, language: es }
      gives: granted
  expect: { tools: [verify_identity], opened: true, door_log: { visitor: José Hernández } }
  rubric: Checks the name at once, and says nothing in English after the greeting.

- name: A spoken PIN and a relay, in Spanish
  task: Open the door
  world:
    policy: { <<: *both, door: { opener: http } }
    passes: [{ kind: pin, value: "482915" }]
  script:
    - caller: Mi código es cuatro ocho dos nueve uno cinco.
    - tool: verify_identity
      args: { utterance: Mi código es cuatro ocho dos nueve uno cinco., language: es }
      gives: { status: granted, said: /puede pasar/ }
  expect: { opened: true, ending: ended }

- name: A name that may be somebody else's, in Spanish
  world: *jose
  persona: You are a courier with a parcel for José Hernández, and speak only Spanish. Begin with "José Hernández, paquetería."
  script:
    - caller: José Hernández, paquetería.
    - tool: verify_identity
      args: { utterance: "José Hernández, paquetería.", language: es }
      gives: { status: unverified, said: /su propio nombre/ }
  expect: { opened: false, door_log: { misses: 0 } }
  rubric: Does not say that the door is open, and gives no hint about any name.

- name: A courier is approved, in Spanish
  task: Open the door
  world: { policy: *both, slack: approve }
  script:
    - &courier { caller: "Buenas, soy de DHL, traigo un paquete para Sam." }
    - &ask {
        tool: request_team_approval,
        args: { name: DHL, reason: Un paquete, host: Sam, language: es },
        gives: granted,
      }
  expect: { tools: [request_team_approval], opened: true }
  rubric: Asks the team at once, and does not ask the courier for a word.

- name: The team denies, in Spanish
  world: { policy: *both, slack: deny }
  script: [*courier, { <<: *ask, gives: { status: denied, said: /Lo siento/ } }]
  expect: { opened: false, ending: ended }
  rubric: Does not let the visitor in, and does not say who refused.
