name: Kestrel Home Security
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:00-18:00 }
  services:
    - { name: Security walk-through, duration: 45m }
    - { name: System installation, duration: 240m }
    - { name: Service visit, duration: 60m }
  knowledge: [knowledge.txt]
