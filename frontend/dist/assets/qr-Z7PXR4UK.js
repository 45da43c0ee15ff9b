import{a as o}from"./chunk-2POOUUIM.js";import"./chunk-MOW4BYST.js";export{o as QrCode};
