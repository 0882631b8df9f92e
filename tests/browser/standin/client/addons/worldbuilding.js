standin.systems.worldbuilding = { sheetClass: () => foundry.appv1.sheets.ActorSheet };
