import{a as o}from"./chunk-ZPO6CE6O.js";import"./chunk-HVKH55WJ.js";export{o as QrCode};
