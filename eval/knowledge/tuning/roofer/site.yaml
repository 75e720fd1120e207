name: Summit Roofing and Gutters
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-18:00 }
  services:
    - { name: Roof inspection, duration: 1h }
  knowledge: [roofing.md]
