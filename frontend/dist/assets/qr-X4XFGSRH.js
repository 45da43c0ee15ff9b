import{a as o}from"./chunk-YDVF6MVN.js";import"./chunk-ASYBQZAJ.js";export{o as QrCode};
