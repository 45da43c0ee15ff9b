import{a as o}from"./chunk-XTS2R2TW.js";import"./chunk-VZEO3A5L.js";export{o as QrCode};
