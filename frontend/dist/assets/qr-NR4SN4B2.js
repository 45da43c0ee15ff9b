import{a as o}from"./chunk-B5BXE27Z.js";import"./chunk-UIWD2FHP.js";export{o as QrCode};
