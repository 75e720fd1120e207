name: Copper Seal Mobile Notary
timezone: America/Phoenix
reception:
  hours: { mon-fri: 08:00-20:00, sat: 09:00-16:00 }
  services:
    - { name: General notarization, duration: 30m }
    - { name: Loan signing, duration: 60m }
    - { name: Online notarization, duration: 20m }
  knowledge: [knowledge.md]
