import{a as o}from"./chunk-ROQLIBBT.js";import"./chunk-GQ7QEU5O.js";export{o as QrCode};
