name: Keystone Hollow Lock and Key
timezone: America/Chicago
reception:
  hours: { mon-sat: 07:00-21:00 }
  services:
    - { name: Rekey visit, duration: 60m }
    - { name: Lock installation, duration: 90m }
    - { name: Car key programming, duration: 45m }
  knowledge: [knowledge.txt]
